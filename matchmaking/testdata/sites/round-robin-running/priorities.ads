Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "group_a.amy@example"
Priority = 1499.9999995
PriorityFactor = 2999.999999
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "group_a.ann@example"
Priority = 500.0
PriorityFactor = 1000.0
ResourcesUsed = 2
WeightedResourcesUsed = 2.0

