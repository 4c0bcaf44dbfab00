Name = "slot1@node1"
Machine = "node1"
PartitionableSlot = true
Cpus = 24
Memory = 128905
TotalSlots = 1
Start = true
WithinResourceLimits = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory
Requirements = Start && WithinResourceLimits
ConsumptionMemory = quantize(RequestMemory, 5371)
ConsumptionCpus = quantize(RequestCpus, ceiling(real(RequestMemory) / 128905 * 24))
