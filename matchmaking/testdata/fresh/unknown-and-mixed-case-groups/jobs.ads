AccountingGroup = "GROUP_PHYSICS.ann"
AcctGroup = "GROUP_PHYSICS"
AcctGroupUser = "ann"
ClusterId = 1
DiskUsage = 45
FileSystemDomain = "example"
ImageSize = 45
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "ann"
ProcId = 0
QDate = 1798914054
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ann@example"

AccountingGroup = "GROUP_PHYSICS.ann"
AcctGroup = "GROUP_PHYSICS"
AcctGroupUser = "ann"
ClusterId = 1
DiskUsage = 45
FileSystemDomain = "example"
ImageSize = 45
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "ann"
ProcId = 1
QDate = 1798914054
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ann@example"

AccountingGroup = "GROUP_PHYSICS.ann"
AcctGroup = "GROUP_PHYSICS"
AcctGroupUser = "ann"
ClusterId = 1
DiskUsage = 45
FileSystemDomain = "example"
ImageSize = 45
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "ann"
ProcId = 2
QDate = 1798914054
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ann@example"

AccountingGroup = "group_physics.theory.amy"
AcctGroup = "group_physics.theory"
AcctGroupUser = "amy"
ClusterId = 2
DiskUsage = 45
FileSystemDomain = "example"
ImageSize = 45
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "amy"
ProcId = 0
QDate = 1798914054
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "amy@example"

AccountingGroup = "group_physics.theory.amy"
AcctGroup = "group_physics.theory"
AcctGroupUser = "amy"
ClusterId = 2
DiskUsage = 45
FileSystemDomain = "example"
ImageSize = 45
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "amy"
ProcId = 1
QDate = 1798914054
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "amy@example"

AccountingGroup = "group_physics.theory.amy"
AcctGroup = "group_physics.theory"
AcctGroupUser = "amy"
ClusterId = 2
DiskUsage = 45
FileSystemDomain = "example"
ImageSize = 45
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "amy"
ProcId = 2
QDate = 1798914054
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "amy@example"

AccountingGroup = "group_geo.ben"
AcctGroup = "group_geo"
AcctGroupUser = "ben"
ClusterId = 3
DiskUsage = 45
FileSystemDomain = "example"
ImageSize = 45
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "ben"
ProcId = 0
QDate = 1798914054
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ben@example"

AccountingGroup = "group_geo.ben"
AcctGroup = "group_geo"
AcctGroupUser = "ben"
ClusterId = 3
DiskUsage = 45
FileSystemDomain = "example"
ImageSize = 45
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "ben"
ProcId = 1
QDate = 1798914054
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ben@example"

AccountingGroup = "group_geo.ben"
AcctGroup = "group_geo"
AcctGroupUser = "ben"
ClusterId = 3
DiskUsage = 45
FileSystemDomain = "example"
ImageSize = 45
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "ben"
ProcId = 2
QDate = 1798914054
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ben@example"

AccountingGroup = "group_geo.ben"
AcctGroup = "group_geo"
AcctGroupUser = "ben"
ClusterId = 3
DiskUsage = 45
FileSystemDomain = "example"
ImageSize = 45
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "ben"
ProcId = 3
QDate = 1798914054
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ben@example"

AccountingGroup = "group_geo.ben"
AcctGroup = "group_geo"
AcctGroupUser = "ben"
ClusterId = 3
DiskUsage = 45
FileSystemDomain = "example"
ImageSize = 45
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "ben"
ProcId = 4
QDate = 1798914054
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ben@example"

AccountingGroup = "group_chem"
ClusterId = 4
DiskUsage = 45
FileSystemDomain = "example"
ImageSize = 45
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "cy"
ProcId = 0
QDate = 1798914055
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "cy@example"

