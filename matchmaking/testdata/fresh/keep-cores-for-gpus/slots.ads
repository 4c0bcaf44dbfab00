Activity = "Idle"
Arch = "X86_64"
AssignedGPUs = "GPU-aaaa1111,GPU-bbbb2222,GPU-cccc3333,GPU-dddd4444"
AvailableGPUs = { GPUs_GPU_aaaa1111,GPUs_GPU_bbbb2222,GPUs_GPU_cccc3333,GPUs_GPU_dddd4444 }
ChildAccountingGroup = {  }
ChildActivity = {  }
ChildCpus = {  }
ChildCurrentRank = {  }
ChildDisk = {  }
ChildGPUs = {  }
ChildMemory = {  }
ChildName = {  }
ChildRemoteOwner = {  }
ChildRemoteUser = {  }
ChildRetirementTimeRemaining = {  }
ChildState = {  }
Cpus = 12
CurrentRank = 0.0
Disk = 134217728
EnteredCurrentActivity = 1798913470
EnteredCurrentState = 1798913470
FileSystemDomain = "example"
GPUs = 4
GPUs_DriverVersion = 12.2
GPUs_GPU_aaaa1111 = [ Id = "GPU-aaaa1111"; Capability = 8.0; DeviceName = "A100"; DriverVersion = 12.2; GlobalMemoryMb = 40000; MaxSupportedVersion = 12020 ]
GPUs_GPU_bbbb2222 = [ Id = "GPU-bbbb2222"; Capability = 8.0; DeviceName = "A100"; DriverVersion = 12.2; GlobalMemoryMb = 80000; MaxSupportedVersion = 12020 ]
GPUs_GPU_cccc3333 = [ Id = "GPU-cccc3333"; Capability = 7.0; DeviceName = "V100"; DriverVersion = 12.2; GlobalMemoryMb = 16000; MaxSupportedVersion = 12020 ]
GPUs_GPU_dddd4444 = [ Id = "GPU-dddd4444"; Capability = 6.1; DeviceName = "P40"; DriverVersion = 12.2; GlobalMemoryMb = 24000; MaxSupportedVersion = 12020 ]
GPUs_MaxSupportedVersion = 12020
HasFileTransfer = true
Machine = "m1.example"
MachineMaxVacateTime = 10 * 60
MachineResources = "Cpus Memory Disk Swap GPUs"
MaxJobRetirementTime = 0
Memory = 48000
MyType = "Machine"
Name = "slot1@m1.example"
NumDynamicSlots = 0
OpSys = "LINUX"
PartitionableSlot = true
PslotRollupInformation = true
Rank = 0.0
Requirements = START && (WithinResourceLimits)
RetirementTimeRemaining = 0
SlotID = 1
SlotType = "Partitionable"
SlotTypeID = 0
SlotWeight = Cpus + 4 * GPUs
Start = (TARGET.RequestGPUs ?: 0) > 0 || DynamicSlot =?= true || (MY.Cpus - TARGET.RequestCpus) >= 2 * MY.GPUs
State = "Unclaimed"
TargetType = "Job"
TotalCpus = 12.0
TotalDisk = 134217728
TotalGPUs = 4
TotalMemory = 48000
TotalSlotCpus = 12
TotalSlotDisk = 134217728.0
TotalSlotGPUs = 4
TotalSlotMemory = 48000
TotalSlots = 1
UidDomain = "example"
WithinResourceLimits = (MY.Cpus > 0 && TARGET.RequestCpus <= MY.Cpus && MY.Memory > 0 && TARGET.RequestMemory <= MY.Memory && MY.Disk > 0 && TARGET.RequestDisk <= MY.Disk && (TARGET.RequestGPUs =?= undefined || MY.GPUs >= TARGET.RequestGPUs))

