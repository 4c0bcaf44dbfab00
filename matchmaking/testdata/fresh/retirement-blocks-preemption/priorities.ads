Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "nice-user.bob@example"
Priority = 5000000000.0
PriorityFactor = 10000000000.0
ResourcesUsed = 1
WeightedResourcesUsed = 1.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "bob@example"
Priority = 24999.9999965
PriorityFactor = 49999.999993
ResourcesUsed = 3
WeightedResourcesUsed = 3.0

