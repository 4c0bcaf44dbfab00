ClusterId = 1
DiskUsage = 45
EnteredCurrentStatus = 1798913476
FileSystemDomain = "example"
GlobalJobId = "s1.example#1.0#1798913476"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
NumJobStarts = 0
Owner = "alice"
PeriodicHold = JobStatus == 2 && time() - JobCurrentStartDate > 30
ProcId = 0
QDate = 1798913476
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (Machine == "m1.example") && (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
SimulatedRuntime = 500
TargetType = "Machine"
User = "alice@example"

ClusterId = 2
DiskUsage = 45
EnteredCurrentStatus = 1798913476
FileSystemDomain = "example"
GlobalJobId = "s1.example#2.0#1798913476"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
NumJobStarts = 0
Owner = "alice"
ProcId = 0
QDate = 1798913476
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (Machine == "m1.example") && (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
SimulatedRuntime = 45
TargetType = "Machine"
User = "alice@example"

ClusterId = 2
DiskUsage = 45
EnteredCurrentStatus = 1798913476
FileSystemDomain = "example"
GlobalJobId = "s1.example#2.1#1798913476"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
NumJobStarts = 0
Owner = "alice"
ProcId = 1
QDate = 1798913476
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (Machine == "m1.example") && (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
SimulatedRuntime = 45
TargetType = "Machine"
User = "alice@example"

ClusterId = 1
DiskUsage = 45
EnteredCurrentStatus = 1798913476
FileSystemDomain = "example"
GlobalJobId = "s2.example#1.0#1798913476"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
NumJobStarts = 0
Owner = "bob"
ProcId = 0
QDate = 1798913476
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (Machine == "m2.example") && (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
SimulatedRuntime = 500
TargetType = "Machine"
User = "bob@example"

ClusterId = 1
DiskUsage = 45
EnteredCurrentStatus = 1798913476
FileSystemDomain = "example"
GlobalJobId = "s2.example#1.1#1798913476"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
NumJobStarts = 0
Owner = "bob"
ProcId = 1
QDate = 1798913476
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (Machine == "m2.example") && (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
SimulatedRuntime = 500
TargetType = "Machine"
User = "bob@example"

ClusterId = 1
DiskUsage = 45
EnteredCurrentStatus = 1798913476
FileSystemDomain = "example"
GlobalJobId = "s2.example#1.2#1798913476"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
NumJobStarts = 0
Owner = "bob"
ProcId = 2
QDate = 1798913476
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (Machine == "m2.example") && (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
SimulatedRuntime = 500
TargetType = "Machine"
User = "bob@example"

ClusterId = 1
DiskUsage = 45
EnteredCurrentStatus = 1798913476
FileSystemDomain = "example"
GlobalJobId = "s2.example#1.3#1798913476"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
NumJobStarts = 0
Owner = "bob"
ProcId = 3
QDate = 1798913476
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (Machine == "m2.example") && (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
SimulatedRuntime = 500
TargetType = "Machine"
User = "bob@example"

