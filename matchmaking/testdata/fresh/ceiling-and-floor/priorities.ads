Ceiling = -1
Floor = 3
IsAccountingGroup = false
Name = "carol@example"
Priority = 49999.999993
PriorityFactor = 99999.999986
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

Ceiling = 3
Floor = 0
IsAccountingGroup = false
Name = "alice@example"
Priority = 50.0
PriorityFactor = 100.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

