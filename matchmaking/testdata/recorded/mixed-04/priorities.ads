Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "sci.alice@example"
Priority = 2149.999999
PriorityFactor = 4299.999998
ResourcesUsed = 2
WeightedResourcesUsed = 2.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "eng.bob@example"
Priority = 950.0
PriorityFactor = 1900.0
ResourcesUsed = 2
WeightedResourcesUsed = 2.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "sci.dave@example"
Priority = 500.0
PriorityFactor = 1000.0
ResourcesUsed = 1
WeightedResourcesUsed = 1.0

