Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "alice@example"
Priority = 500.0
PriorityFactor = 1000.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "bob@example"
Priority = 700.0
PriorityFactor = 1400.0
ResourcesUsed = 8
WeightedResourcesUsed = 8.0

