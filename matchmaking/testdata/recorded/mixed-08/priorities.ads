Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "eng.dave@example"
Priority = 2149.999999
PriorityFactor = 4299.999998
ResourcesUsed = 4
WeightedResourcesUsed = 4.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "sci.alice@example"
Priority = 500.0
PriorityFactor = 1000.0
ResourcesUsed = 1
WeightedResourcesUsed = 2.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "sci.bob@example"
Priority = 685.0
PriorityFactor = 1370.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

