Name = "slot1@node1"
Machine = "node1"
PartitionableSlot = true
Cpus = 16
Memory = 32768
TotalSlots = 1
Start = true
WithinResourceLimits = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
Requirements = Start && WithinResourceLimits
