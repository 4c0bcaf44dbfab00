Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "bob@example"
Priority = 200.0
PriorityFactor = 400.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "alice@example"
Priority = 100.0
PriorityFactor = 200.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

