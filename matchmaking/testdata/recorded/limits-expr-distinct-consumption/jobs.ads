ClusterId = 1
ConcurrencyLimits = strcat("net_",TARGET.Network)
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 0
QDate = 1798884937
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 2
ConcurrencyLimits = strcat("net_",TARGET.Network)
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 0
QDate = 1798884937
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1152
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 3
ConcurrencyLimits = strcat("net_",TARGET.Network)
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 0
QDate = 1798884937
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1280
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 4
ConcurrencyLimits = strcat("net_",TARGET.Network)
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 0
QDate = 1798884937
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1408
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 5
ConcurrencyLimits = strcat("NET_",TARGET.Network,":2")
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 0
QDate = 1798884937
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1536
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 6
ConcurrencyLimits = strcat("net_",TARGET.Network)
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 0
QDate = 1798884937
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1664
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 7
ConcurrencyLimits = strcat("net_",TARGET.Network)
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 0
QDate = 1798884938
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1792
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 8
ConcurrencyLimits = strcat("net_",TARGET.Network)
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 0
QDate = 1798884938
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1920
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 9
ConcurrencyLimits = strcat("net_",TARGET.Network)
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 0
QDate = 1798884938
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 2048
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

