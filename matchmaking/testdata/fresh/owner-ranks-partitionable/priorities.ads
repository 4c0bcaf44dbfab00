Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "guest@example"
Priority = 1000.0
PriorityFactor = 2000.0
ResourcesUsed = 1
WeightedResourcesUsed = 4.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "coltrane@example"
Priority = 250.0
PriorityFactor = 500.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

