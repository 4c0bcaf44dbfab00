Name = "slot1@node1"
Machine = "node1"
PartitionableSlot = true
Cpus = 8
Memory = 16384
TotalSlots = 1
NumDynamicSlots = 0
Start = true
WithinResourceLimits = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
Requirements = Start && WithinResourceLimits
