ClusterId = 1
DiskUsage = 45
FileSystemDomain = "example"
Grace = 3600
JobCurrentStartDate = 1798884287
JobPrio = 0
JobStatus = 2
JobUniverse = 5
MyType = "Job"
Owner = "bob"
ProcId = 0
QDate = 1798884280
Rank = 0.0
RemoteHost = "slot1_1@m1.example"
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
Urgency = 3
User = "bob@example"

ClusterId = 2
DiskUsage = 45
FileSystemDomain = "example"
Grace = 3600
JobCurrentStartDate = 1798884287
JobPrio = 0
JobStatus = 2
JobUniverse = 5
MyType = "Job"
Owner = "bob"
ProcId = 0
QDate = 1798884280
Rank = 0.0
RemoteHost = "slot1_2@m1.example"
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
Urgency = 1
User = "bob@example"

ClusterId = 3
DiskUsage = 45
FileSystemDomain = "example"
JobCurrentStartDate = 1798884287
JobPrio = 0
JobStatus = 2
JobUniverse = 5
MyType = "Job"
Owner = "bob"
ProcId = 0
QDate = 1798884280
Rank = 0.0
RemoteHost = "slot1_3@m1.example"
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
Urgency = 5
User = "bob@example"

ClusterId = 4
DiskUsage = 45
FileSystemDomain = "example"
JobCurrentStartDate = 1798884287
JobPrio = 0
JobStatus = 2
JobUniverse = 5
MyType = "Job"
Owner = "bob"
ProcId = 0
QDate = 1798884280
Rank = 0.0
RemoteHost = "slot1_4@m1.example"
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
Urgency = 2
User = "bob@example"

ClusterId = 5
DiskUsage = 45
FileSystemDomain = "example"
JobCurrentStartDate = 1798884287
JobPrio = 0
JobStatus = 2
JobUniverse = 5
MyType = "Job"
Owner = "bob"
ProcId = 0
QDate = 1798884280
Rank = 0.0
RemoteHost = "slot1_5@m1.example"
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
Urgency = 4
User = "bob@example"

ClusterId = 6
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 0
QDate = 1798884294
Rank = 0.0
RequestCpus = 5
RequestDisk = DiskUsage
RequestMemory = 4096
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && (TARGET.Cpus >= RequestCpus) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
Urgency = 9
User = "alice@example"

ClusterId = 7
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 0
QDate = 1798884294
Rank = 0.0
RequestCpus = 3
RequestDisk = DiskUsage
RequestMemory = 2048
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && (TARGET.Cpus >= RequestCpus) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
Urgency = 9
User = "alice@example"

