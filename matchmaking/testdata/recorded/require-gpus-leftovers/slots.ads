Activity = "Idle"
Arch = "X86_64"
AssignedGPUs = "GPU-a,GPU-b,GPU-c,GPU-d,GPU-e,GPU-f"
AvailableGPUs = { GPUs_GPU_a,GPUs_GPU_b,GPUs_GPU_c,GPUs_GPU_d,GPUs_GPU_e,GPUs_GPU_f }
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
EnteredCurrentActivity = 1798883860
EnteredCurrentState = 1798883860
FileSystemDomain = "example"
GPUs = 6
GPUs_DriverVersion = 12.2
GPUs_ECCEnabled = true
GPUs_GPU_a = [ Id = "GPU-a"; Capability = 7.0; DeviceName = "V100"; ECCEnabled = true; DriverVersion = 12.2; GlobalMemoryMb = 16000 ]
GPUs_GPU_b = [ Id = "GPU-b"; Capability = 8.0; DeviceName = "A100"; ECCEnabled = true; DriverVersion = 12.2; GlobalMemoryMb = 40000 ]
GPUs_GPU_c = [ Id = "GPU-c"; Capability = 9.0; DeviceName = "H100"; ECCEnabled = true; DriverVersion = 12.2; GlobalMemoryMb = 80000 ]
GPUs_GPU_d = [ Id = "GPU-d"; Capability = 7.0; DeviceName = "V100"; ECCEnabled = true; DriverVersion = 12.2; GlobalMemoryMb = 16000 ]
GPUs_GPU_e = [ Id = "GPU-e"; Capability = 8.0; DeviceName = "A100"; ECCEnabled = true; DriverVersion = 12.2; GlobalMemoryMb = 40000 ]
GPUs_GPU_f = [ Id = "GPU-f"; Capability = 9.0; DeviceName = "H100"; ECCEnabled = true; DriverVersion = 12.2; GlobalMemoryMb = 80000 ]
HasFileTransfer = true
Machine = "m1.example"
MachineMaxVacateTime = 10 * 60
MachineResources = "Cpus Memory Disk Swap GPUs"
MaxJobRetirementTime = 0
Memory = 32000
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
SlotTypeID = 1
SlotWeight = Cpus
Start = true
State = "Unclaimed"
TargetType = "Job"
TotalCpus = 12.0
TotalDisk = 134217728
TotalGPUs = 6
TotalMemory = 32000
TotalSlotCpus = 12
TotalSlotDisk = 134217728.0
TotalSlotGPUs = 6
TotalSlotMemory = 32000
TotalSlots = 1
UidDomain = "example"
WithinResourceLimits = (MY.Cpus > 0 && TARGET.RequestCpus <= MY.Cpus && MY.Memory > 0 && TARGET.RequestMemory <= MY.Memory && MY.Disk > 0 && TARGET.RequestDisk <= MY.Disk && (TARGET.RequestGPUs =?= undefined || MY.GPUs >= TARGET.RequestGPUs))

