ClusterId = 1
ConcurrencyLimits = strcat("net_",TARGET.Network)
DiskUsage = 45
FileSystemDomain = "example"
JobCurrentStartDate = 1798884080
JobPrio = 0
JobStatus = 2
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 0
QDate = 1798884074
Rank = 0.0
RemoteHost = "slot1@m1.example"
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
QDate = 1798884087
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
ProcId = 1
QDate = 1798884087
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
ProcId = 2
QDate = 1798884087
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
ProcId = 3
QDate = 1798884087
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 3
ConcurrencyLimits = strcat("NET_",TARGET.Network,":2")
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 0
QDate = 1798884087
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 3
ConcurrencyLimits = strcat("NET_",TARGET.Network,":2")
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 1
QDate = 1798884087
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 3
ConcurrencyLimits = strcat("NET_",TARGET.Network,":2")
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 2
QDate = 1798884087
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 3
ConcurrencyLimits = strcat("NET_",TARGET.Network,":2")
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 3
QDate = 1798884087
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

