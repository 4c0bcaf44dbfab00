Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "bob@example"
Priority = 24999.9999965
PriorityFactor = 49999.999993
ResourcesUsed = 3
WeightedResourcesUsed = 3.0

