Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "bob@example"
Priority = 500.0
PriorityFactor = 1000.0
ResourcesUsed = 1
WeightedResourcesUsed = 4.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "alice@example"
Priority = 50.0
PriorityFactor = 100.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

