Activity = "Idle"
Arch = "X86_64"
AssignedGPUs = "GPU-a,GPU-b,GPU-c,GPU-d"
AvailableGPUs = { GPUs_GPU_a,GPUs_GPU_b,GPUs_GPU_c,GPUs_GPU_d }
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
ConsumptionCpus = quantize(target.RequestCpus,{ 1 })
ConsumptionDisk = quantize(target.RequestDisk,{ 1024 })
ConsumptionGPUs = ifthenelse(target.RequestGPUs =?= undefined,0,target.RequestGPUs)
ConsumptionMemory = quantize(target.RequestMemory,{ 128 })
Cpus = 12
CurrentRank = 0.0
Disk = 134217728
EnteredCurrentActivity = 1798884112
EnteredCurrentState = 1798884112
FileSystemDomain = "example"
GPUs = 4
GPUs_DriverVersion = 12.2
GPUs_ECCEnabled = true
GPUs_GPU_a = [ Id = "GPU-a"; Capability = 7.0; DeviceName = "V100"; ECCEnabled = true; DriverVersion = 12.2; GlobalMemoryMb = 16000 ]
GPUs_GPU_b = [ Id = "GPU-b"; Capability = 8.0; DeviceName = "A100"; ECCEnabled = true; DriverVersion = 12.2; GlobalMemoryMb = 40000 ]
GPUs_GPU_c = [ Id = "GPU-c"; Capability = 7.0; DeviceName = "V100"; ECCEnabled = true; DriverVersion = 12.2; GlobalMemoryMb = 16000 ]
GPUs_GPU_d = [ Id = "GPU-d"; Capability = 9.0; DeviceName = "H100"; ECCEnabled = true; DriverVersion = 12.2; GlobalMemoryMb = 80000 ]
HasFileTransfer = true
Machine = "m1.example"
MachineMaxVacateTime = 10 * 60
MachineResources = "Cpus Memory Disk Swap GPUs"
MaxJobRetirementTime = 0
Memory = 32000
MyType = "Machine"
Name = "slot1@m1.example"
NumClaims = 12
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
TotalGPUs = 4
TotalMemory = 32000
TotalSlotCpus = 12
TotalSlotDisk = 134217728.0
TotalSlotGPUs = 4
TotalSlotMemory = 32000
TotalSlots = 1
UidDomain = "example"
WithinResourceLimits = (ifThenElse(TARGET._cp_orig_RequestCpus =!= undefined,TARGET.RequestCpus <= MY.Cpus,MY.ConsumptionCpus <= MY.Cpus) && ifThenElse(TARGET._cp_orig_RequestDisk =!= undefined,TARGET.RequestDisk <= MY.Disk,MY.ConsumptionDisk <= MY.Disk) && ifThenElse(TARGET._cp_orig_RequestGPUs =!= undefined,TARGET.RequestGPUs <= MY.GPUs,MY.ConsumptionGPUs <= MY.GPUs) && ifThenElse(TARGET._cp_orig_RequestMemory =!= undefined,TARGET.RequestMemory <= MY.Memory,MY.ConsumptionMemory <= MY.Memory))

