Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "sci.carol@example"
Priority = 1299.9999995
PriorityFactor = 2599.999999
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "sci.alice@example"
Priority = 700.0
PriorityFactor = 1400.0
ResourcesUsed = 6
WeightedResourcesUsed = 6.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "eng.bob@example"
Priority = 500.0
PriorityFactor = 1000.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "dave@example"
Priority = 1550.0
PriorityFactor = 3100.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

