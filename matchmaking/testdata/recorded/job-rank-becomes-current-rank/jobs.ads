ClusterId = 1
DiskUsage = 45
FileSystemDomain = "example"
JobCurrentStartDate = 1798884986
JobPrio = 0
JobStatus = 2
JobUniverse = 5
MyType = "Job"
Owner = "bob"
ProcId = 0
QDate = 1798884980
Rank = 5
RemoteHost = "slot2@m1.example"
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "bob@example"

ClusterId = 2
DiskUsage = 45
FileSystemDomain = "example"
JobCurrentStartDate = 1798884986
JobPrio = 0
JobStatus = 2
JobUniverse = 5
MyType = "Job"
Owner = "bob"
ProcId = 0
QDate = 1798884980
Rank = 0.0
RemoteHost = "slot3@m1.example"
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "bob@example"

ClusterId = 3
DiskUsage = 45
FileSystemDomain = "example"
JobCurrentStartDate = 1798884986
JobPrio = 0
JobStatus = 2
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 0
QDate = 1798884980
Rank = -3
RemoteHost = "slot1@m1.example"
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 4
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 0
QDate = 1798884993
Rank = -1
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 5
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 0
QDate = 1798884993
Rank = -1
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1100
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 6
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 0
QDate = 1798884993
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1200
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

