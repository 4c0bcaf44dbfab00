AccountingGroup = "group_wide.ann"
AcctGroup = "group_wide"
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
QDate = 1798913514
Rank = 0.0
RequestCpus = 4
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && (TARGET.Cpus >= RequestCpus) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ann@example"

AccountingGroup = "group_wide.ann"
AcctGroup = "group_wide"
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
QDate = 1798913514
Rank = 0.0
RequestCpus = 4
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && (TARGET.Cpus >= RequestCpus) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ann@example"

AccountingGroup = "group_wide.ann"
AcctGroup = "group_wide"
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
QDate = 1798913514
Rank = 0.0
RequestCpus = 4
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && (TARGET.Cpus >= RequestCpus) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ann@example"

AccountingGroup = "group_wide.ann"
AcctGroup = "group_wide"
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
ProcId = 3
QDate = 1798913514
Rank = 0.0
RequestCpus = 4
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && (TARGET.Cpus >= RequestCpus) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ann@example"

AccountingGroup = "group_narrow.ben"
AcctGroup = "group_narrow"
AcctGroupUser = "ben"
ClusterId = 2
DiskUsage = 45
FileSystemDomain = "example"
ImageSize = 45
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "ben"
ProcId = 0
QDate = 1798913514
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ben@example"

AccountingGroup = "group_narrow.ben"
AcctGroup = "group_narrow"
AcctGroupUser = "ben"
ClusterId = 2
DiskUsage = 45
FileSystemDomain = "example"
ImageSize = 45
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "ben"
ProcId = 1
QDate = 1798913514
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ben@example"

AccountingGroup = "group_narrow.ben"
AcctGroup = "group_narrow"
AcctGroupUser = "ben"
ClusterId = 2
DiskUsage = 45
FileSystemDomain = "example"
ImageSize = 45
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "ben"
ProcId = 2
QDate = 1798913514
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ben@example"

AccountingGroup = "group_narrow.ben"
AcctGroup = "group_narrow"
AcctGroupUser = "ben"
ClusterId = 2
DiskUsage = 45
FileSystemDomain = "example"
ImageSize = 45
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "ben"
ProcId = 3
QDate = 1798913514
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ben@example"

AccountingGroup = "group_narrow.ben"
AcctGroup = "group_narrow"
AcctGroupUser = "ben"
ClusterId = 2
DiskUsage = 45
FileSystemDomain = "example"
ImageSize = 45
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "ben"
ProcId = 4
QDate = 1798913514
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = ifthenelse(MemoryUsage =!= undefined,MemoryUsage,(ImageSize + 1023) / 1024)
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ben@example"

