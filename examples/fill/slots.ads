Name = "slot1@node1"
Machine = "node1"
PartitionableSlot = true
Cpus = 4
Memory = 8192
TotalSlots = 1
Start = true
WithinResourceLimits = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
Requirements = Start && WithinResourceLimits

Name = "slot1@node2"
Machine = "node2"
PartitionableSlot = true
Cpus = 4
Memory = 8192
TotalSlots = 1
Start = true
WithinResourceLimits = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
Requirements = Start && WithinResourceLimits

Name = "slot1@node3"
Machine = "node3"
PartitionableSlot = true
Cpus = 4
Memory = 8192
TotalSlots = 1
Start = true
WithinResourceLimits = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
Requirements = Start && WithinResourceLimits
