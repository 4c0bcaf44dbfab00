ClusterId = 1
DiskUsage = 45
FileSystemDomain = "example"
JobCurrentStartDate = 1798914027
JobPrio = 0
JobStatus = 2
JobUniverse = 5
MyType = "Job"
Owner = "guest"
ProcId = 0
QDate = 1798914019
Rank = 0.0
RemoteHost = "slot1_1@m1.example"
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "guest@example"

ClusterId = 1
DiskUsage = 45
FileSystemDomain = "example"
JobCurrentStartDate = 1798914027
JobPrio = 0
JobStatus = 2
JobUniverse = 5
MyType = "Job"
Owner = "guest"
ProcId = 1
QDate = 1798914019
Rank = 0.0
RemoteHost = "slot1_2@m1.example"
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "guest@example"

ClusterId = 1
DiskUsage = 45
FileSystemDomain = "example"
JobCurrentStartDate = 1798914027
JobPrio = 0
JobStatus = 2
JobUniverse = 5
MyType = "Job"
Owner = "guest"
ProcId = 2
QDate = 1798914019
Rank = 0.0
RemoteHost = "slot1_3@m1.example"
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "guest@example"

ClusterId = 1
DiskUsage = 45
FileSystemDomain = "example"
JobCurrentStartDate = 1798914027
JobPrio = 0
JobStatus = 2
JobUniverse = 5
MyType = "Job"
Owner = "guest"
ProcId = 3
QDate = 1798914019
Rank = 0.0
RemoteHost = "slot1_4@m1.example"
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "guest@example"

ClusterId = 2
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "coltrane"
ProcId = 0
QDate = 1798914036
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "coltrane@example"

ClusterId = 2
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "coltrane"
ProcId = 1
QDate = 1798914036
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "coltrane@example"

ClusterId = 2
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "coltrane"
ProcId = 2
QDate = 1798914036
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "coltrane@example"

ClusterId = 3
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "tyner"
ProcId = 0
QDate = 1798914036
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 512
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "tyner@example"

ClusterId = 3
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "tyner"
ProcId = 1
QDate = 1798914036
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 512
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "tyner@example"

