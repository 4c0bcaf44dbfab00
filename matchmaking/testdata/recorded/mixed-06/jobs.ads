ClusterId = 1
DiskUsage = 45
FileSystemDomain = "example"
JobCurrentStartDate = 1798884509
JobPrio = 0
JobStatus = 2
JobUniverse = 5
MyType = "Job"
Owner = "dave"
ProcId = 0
QDate = 1798884503
Rank = 0.0
RemoteHost = "slot1_1@m3.example"
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 2048
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "dave@example"

ClusterId = 2
ConcurrencyLimits = "db.write:0.5"
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "dave"
ProcId = 0
QDate = 1798884516
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 2048
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "dave@example"

ClusterId = 2
ConcurrencyLimits = "db.write:0.5"
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "dave"
ProcId = 1
QDate = 1798884516
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 2048
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "dave@example"

ClusterId = 3
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "carol"
ProcId = 0
QDate = 1798884516
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 4096
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "carol@example"

ClusterId = 3
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "carol"
ProcId = 1
QDate = 1798884516
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 4096
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "carol@example"

ClusterId = 3
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "carol"
ProcId = 2
QDate = 1798884516
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 4096
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "carol@example"

ClusterId = 4
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 10
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "dave"
ProcId = 0
QDate = 1798884516
Rank = 0.0
RequestCpus = 2
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && (TARGET.Cpus >= RequestCpus) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "dave@example"

ClusterId = 4
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 10
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "dave"
ProcId = 1
QDate = 1798884516
Rank = 0.0
RequestCpus = 2
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && (TARGET.Cpus >= RequestCpus) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "dave@example"

ClusterId = 5
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 3
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 0
QDate = 1798884516
Rank = 0.0
RequestCpus = 2
RequestDisk = DiskUsage
RequestMemory = 4096
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && (TARGET.Cpus >= RequestCpus) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 5
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 3
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 1
QDate = 1798884516
Rank = 0.0
RequestCpus = 2
RequestDisk = DiskUsage
RequestMemory = 4096
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && (TARGET.Cpus >= RequestCpus) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 5
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 3
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 2
QDate = 1798884516
Rank = 0.0
RequestCpus = 2
RequestDisk = DiskUsage
RequestMemory = 4096
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && (TARGET.Cpus >= RequestCpus) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 6
ConcurrencyLimits = "license:2"
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = -5
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "carol"
ProcId = 0
QDate = 1798884516
Rank = 0.0
RequestCpus = 2
RequestDisk = DiskUsage
RequestMemory = 1500
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && (TARGET.Cpus >= RequestCpus) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "carol@example"

ClusterId = 6
ConcurrencyLimits = "license:2"
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = -5
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "carol"
ProcId = 1
QDate = 1798884516
Rank = 0.0
RequestCpus = 2
RequestDisk = DiskUsage
RequestMemory = 1500
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && (TARGET.Cpus >= RequestCpus) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "carol@example"

ClusterId = 6
ConcurrencyLimits = "license:2"
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = -5
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "carol"
ProcId = 2
QDate = 1798884516
Rank = 0.0
RequestCpus = 2
RequestDisk = DiskUsage
RequestMemory = 1500
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && (TARGET.Cpus >= RequestCpus) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "carol@example"

ClusterId = 6
ConcurrencyLimits = "license:2"
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = -5
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "carol"
ProcId = 3
QDate = 1798884516
Rank = 0.0
RequestCpus = 2
RequestDisk = DiskUsage
RequestMemory = 1500
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && (TARGET.Cpus >= RequestCpus) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "carol@example"

