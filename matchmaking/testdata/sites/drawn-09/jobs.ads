ClusterId = 1
DiskUsage = 45
FileSystemDomain = "example"
GlobalJobId = "s1.example#1.0#1798915580"
JobPrio = 5
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "ann"
ProcId = 0
QDate = 1798915580
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 512
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ann@example"

ClusterId = 1
DiskUsage = 45
FileSystemDomain = "example"
GlobalJobId = "s1.example#1.1#1798915580"
JobPrio = 5
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "ann"
ProcId = 1
QDate = 1798915580
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 512
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ann@example"

ClusterId = 1
DiskUsage = 45
FileSystemDomain = "example"
GlobalJobId = "s1.example#1.2#1798915580"
JobPrio = 5
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "ann"
ProcId = 2
QDate = 1798915580
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 512
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ann@example"

ClusterId = 1
DiskUsage = 45
FileSystemDomain = "example"
GlobalJobId = "s1.example#1.3#1798915580"
JobPrio = 5
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "ann"
ProcId = 3
QDate = 1798915580
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 512
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ann@example"

ClusterId = 1
DiskUsage = 45
FileSystemDomain = "example"
GlobalJobId = "s1.example#1.4#1798915580"
JobPrio = 5
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "ann"
ProcId = 4
QDate = 1798915580
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 512
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ann@example"

ClusterId = 2
DiskUsage = 45
FileSystemDomain = "example"
GlobalJobId = "s1.example#2.0#1798915583"
JobPrio = 1
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "cy"
ProcId = 0
QDate = 1798915582
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "cy@example"

ClusterId = 2
DiskUsage = 45
FileSystemDomain = "example"
GlobalJobId = "s1.example#2.1#1798915583"
JobPrio = 1
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "cy"
ProcId = 1
QDate = 1798915582
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "cy@example"

ClusterId = 2
DiskUsage = 45
FileSystemDomain = "example"
GlobalJobId = "s1.example#2.2#1798915583"
JobPrio = 1
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "cy"
ProcId = 2
QDate = 1798915582
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "cy@example"

ClusterId = 2
DiskUsage = 45
FileSystemDomain = "example"
GlobalJobId = "s1.example#2.3#1798915583"
JobPrio = 1
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "cy"
ProcId = 3
QDate = 1798915582
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "cy@example"

ClusterId = 3
DiskUsage = 45
FileSystemDomain = "example"
GlobalJobId = "s1.example#3.0#1798915584"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "cy"
ProcId = 0
QDate = 1798915584
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 512
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "cy@example"

ClusterId = 3
DiskUsage = 45
FileSystemDomain = "example"
GlobalJobId = "s1.example#3.1#1798915584"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "cy"
ProcId = 1
QDate = 1798915584
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 512
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "cy@example"

AccountingGroup = "c.dee"
AcctGroup = "c"
AcctGroupUser = "dee"
ClusterId = 4
DiskUsage = 45
FileSystemDomain = "example"
GlobalJobId = "s1.example#4.0#1798915586"
JobPrio = 2
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "dee"
ProcId = 0
QDate = 1798915586
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 512
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "dee@example"

AccountingGroup = "c.dee"
AcctGroup = "c"
AcctGroupUser = "dee"
ClusterId = 4
DiskUsage = 45
FileSystemDomain = "example"
GlobalJobId = "s1.example#4.1#1798915586"
JobPrio = 2
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "dee"
ProcId = 1
QDate = 1798915586
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 512
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "dee@example"

AccountingGroup = "c.dee"
AcctGroup = "c"
AcctGroupUser = "dee"
ClusterId = 4
DiskUsage = 45
FileSystemDomain = "example"
GlobalJobId = "s1.example#4.2#1798915586"
JobPrio = 2
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "dee"
ProcId = 2
QDate = 1798915586
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 512
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "dee@example"

AccountingGroup = "b.ben"
AcctGroup = "b"
AcctGroupUser = "ben"
ClusterId = 1
DiskUsage = 45
FileSystemDomain = "example"
GlobalJobId = "s2.example#1.0#1798915581"
JobPrio = 4
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "ben"
ProcId = 0
QDate = 1798915581
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "ben@example"

