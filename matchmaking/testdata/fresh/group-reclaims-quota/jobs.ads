AccountingGroup = "group_b.ben"
AcctGroup = "group_b"
AcctGroupUser = "ben"
ClusterId = 1
DiskUsage = 45
FileSystemDomain = "example"
ImageSize = 45
JobCurrentStartDate = 1798913476
JobPrio = 0
JobStatus = 2
JobUniverse = 5
MyType = "Job"
Owner = "ben"
ProcId = 0
QDate = 1798913469
Rank = 0.0
RemoteHost = "slot1@m1.example"
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ben@example"

AccountingGroup = "group_b.ben"
AcctGroup = "group_b"
AcctGroupUser = "ben"
ClusterId = 1
DiskUsage = 45
FileSystemDomain = "example"
ImageSize = 45
JobCurrentStartDate = 1798913475
JobPrio = 0
JobStatus = 2
JobUniverse = 5
MyType = "Job"
Owner = "ben"
ProcId = 1
QDate = 1798913469
Rank = 0.0
RemoteHost = "slot2@m1.example"
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ben@example"

AccountingGroup = "group_b.ben"
AcctGroup = "group_b"
AcctGroupUser = "ben"
ClusterId = 1
DiskUsage = 45
FileSystemDomain = "example"
ImageSize = 45
JobCurrentStartDate = 1798913475
JobPrio = 0
JobStatus = 2
JobUniverse = 5
MyType = "Job"
Owner = "ben"
ProcId = 2
QDate = 1798913469
Rank = 0.0
RemoteHost = "slot3@m1.example"
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ben@example"

AccountingGroup = "group_b.ben"
AcctGroup = "group_b"
AcctGroupUser = "ben"
ClusterId = 1
DiskUsage = 45
FileSystemDomain = "example"
ImageSize = 45
JobCurrentStartDate = 1798913475
JobPrio = 0
JobStatus = 2
JobUniverse = 5
MyType = "Job"
Owner = "ben"
ProcId = 3
QDate = 1798913469
Rank = 0.0
RemoteHost = "slot4@m1.example"
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ben@example"

AccountingGroup = "group_b.ben"
AcctGroup = "group_b"
AcctGroupUser = "ben"
ClusterId = 1
DiskUsage = 45
FileSystemDomain = "example"
ImageSize = 45
JobCurrentStartDate = 1798913475
JobPrio = 0
JobStatus = 2
JobUniverse = 5
MyType = "Job"
Owner = "ben"
ProcId = 4
QDate = 1798913469
Rank = 0.0
RemoteHost = "slot5@m1.example"
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ben@example"

AccountingGroup = "group_b.ben"
AcctGroup = "group_b"
AcctGroupUser = "ben"
ClusterId = 1
DiskUsage = 45
FileSystemDomain = "example"
ImageSize = 45
JobCurrentStartDate = 1798913475
JobPrio = 0
JobStatus = 2
JobUniverse = 5
MyType = "Job"
Owner = "ben"
ProcId = 5
QDate = 1798913469
Rank = 0.0
RemoteHost = "slot6@m1.example"
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ben@example"

AccountingGroup = "group_a.ann"
AcctGroup = "group_a"
AcctGroupUser = "ann"
ClusterId = 2
DiskUsage = 45
FileSystemDomain = "example"
ImageSize = 45
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "ann"
ProcId = 0
QDate = 1798913484
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ann@example"

AccountingGroup = "group_a.ann"
AcctGroup = "group_a"
AcctGroupUser = "ann"
ClusterId = 2
DiskUsage = 45
FileSystemDomain = "example"
ImageSize = 45
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "ann"
ProcId = 1
QDate = 1798913484
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ann@example"

AccountingGroup = "group_a.ann"
AcctGroup = "group_a"
AcctGroupUser = "ann"
ClusterId = 2
DiskUsage = 45
FileSystemDomain = "example"
ImageSize = 45
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "ann"
ProcId = 2
QDate = 1798913484
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ann@example"

AccountingGroup = "group_a.ann"
AcctGroup = "group_a"
AcctGroupUser = "ann"
ClusterId = 2
DiskUsage = 45
FileSystemDomain = "example"
ImageSize = 45
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "ann"
ProcId = 3
QDate = 1798913484
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ann@example"

AccountingGroup = "group_a.ann"
AcctGroup = "group_a"
AcctGroupUser = "ann"
ClusterId = 2
DiskUsage = 45
FileSystemDomain = "example"
ImageSize = 45
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "ann"
ProcId = 4
QDate = 1798913484
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ann@example"

AccountingGroup = "group_a.ann"
AcctGroup = "group_a"
AcctGroupUser = "ann"
ClusterId = 2
DiskUsage = 45
FileSystemDomain = "example"
ImageSize = 45
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "ann"
ProcId = 5
QDate = 1798913484
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ann@example"

