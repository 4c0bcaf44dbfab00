ClusterId = 1
DiskUsage = 45
FileSystemDomain = "example"
ImageSize = 45
JobCurrentStartDate = 1798913508
JobPrio = 0
JobStatus = 2
JobUniverse = 5
MachineAttrMachine0 = "m2.example"
MyType = "Job"
Owner = "alice"
ProcId = 0
QDate = 1798913501
Rank = 0.0
RemoteHost = "slot1@m2.example"
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Machine =!= MY.MachineAttrMachine0 || JobStatus == 2) && (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 2
DiskUsage = 45
FileSystemDomain = "example"
ImageSize = 45
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "boss"
ProcId = 0
QDate = 1798913515
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Machine == "m1.example") && (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "boss@example"

ClusterId = 2
DiskUsage = 45
FileSystemDomain = "example"
ImageSize = 45
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "boss"
ProcId = 1
QDate = 1798913515
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Machine == "m1.example") && (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "boss@example"

