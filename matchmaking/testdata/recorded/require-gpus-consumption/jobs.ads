ClusterId = 1
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 0
QDate = 1798884113
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestGPUs = 1
RequestMemory = 1024
RequireGPUs = Capability == 8.0
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && (countMatches(MY.RequireGPUs,TARGET.AvailableGPUs) >= RequestGPUs) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 2
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 0
QDate = 1798884113
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestGPUs = 1
RequestMemory = 1024
RequireGPUs = Capability >= 9.0
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && (countMatches(MY.RequireGPUs,TARGET.AvailableGPUs) >= RequestGPUs) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 3
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 0
QDate = 1798884113
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestGPUs = 1
RequestMemory = 1024
RequireGPUs = Capability >= 10
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && (countMatches(MY.RequireGPUs,TARGET.AvailableGPUs) >= RequestGPUs) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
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
QDate = 1798884113
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestGPUs = 3
RequestMemory = 1024
RequireGPUs = Capability < 8
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && (countMatches(MY.RequireGPUs,TARGET.AvailableGPUs) >= RequestGPUs) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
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
QDate = 1798884113
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestGPUs = 2
RequestMemory = 1024
RequireGPUs = Capability < 8
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && (countMatches(MY.RequireGPUs,TARGET.AvailableGPUs) >= RequestGPUs) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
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
QDate = 1798884113
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestGPUs = 1
RequestMemory = 1024
RequireGPUs = Capability >= 8.0
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && (countMatches(MY.RequireGPUs,TARGET.AvailableGPUs) >= RequestGPUs) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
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
QDate = 1798884113
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

ClusterId = 7
DiskUsage = 45
FileSystemDomain = "example"
JobPrio = 0
JobStatus = 1
JobUniverse = 5
MyType = "Job"
Owner = "alice"
ProcId = 1
QDate = 1798884113
Rank = 0.0
RequestCpus = 1
RequestDisk = DiskUsage
RequestMemory = 1024
Requirements = (TARGET.Arch == "X86_64") && (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory) && ((TARGET.FileSystemDomain == MY.FileSystemDomain) || (TARGET.HasFileTransfer))
TargetType = "Machine"
User = "alice@example"

