Ceiling = 7
Floor = 0
IsAccountingGroup = false
Name = "bob@example"
Priority = 500.0
PriorityFactor = 1000.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "alice@example"
Priority = 250.0
PriorityFactor = 500.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

