Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "carol@example"
Priority = 500.0
PriorityFactor = 1000.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = -1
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
Priority = 1000.0
PriorityFactor = 2000.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

