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
QDate = 1798884027
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 1
ConcurrencyLimits = strcat("net_",TARGET.Network)
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 1
QDate = 1798884027
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 1
ConcurrencyLimits = strcat("net_",TARGET.Network)
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 2
QDate = 1798884027
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 1
ConcurrencyLimits = strcat("net_",TARGET.Network)
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 3
QDate = 1798884027
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 1
ConcurrencyLimits = strcat("net_",TARGET.Network)
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 4
QDate = 1798884027
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 1
ConcurrencyLimits = strcat("net_",TARGET.Network)
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 5
QDate = 1798884027
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 1
ConcurrencyLimits = strcat("net_",TARGET.Network)
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 6
QDate = 1798884027
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 1
ConcurrencyLimits = strcat("net_",TARGET.Network)
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 7
QDate = 1798884027
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 1
ConcurrencyLimits = strcat("net_",TARGET.Network)
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 8
QDate = 1798884027
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 1
ConcurrencyLimits = strcat("net_",TARGET.Network)
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 9
QDate = 1798884027
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 1
ConcurrencyLimits = strcat("net_",TARGET.Network)
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 10
QDate = 1798884027
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 1
ConcurrencyLimits = strcat("net_",TARGET.Network)
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 11
QDate = 1798884027
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

