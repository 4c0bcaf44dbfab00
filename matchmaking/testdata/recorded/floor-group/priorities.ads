Ceiling = -1
Floor = 4
IsAccountingGroup = false
Name = "sci.bob@example"
Priority = 9999.999997000001
PriorityFactor = 19999.999994
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "eng.carol@example"
Priority = 650.0
PriorityFactor = 1300.0
ResourcesUsed = 1
WeightedResourcesUsed = 1.0

Ceiling = -1
Floor = 8
IsAccountingGroup = false
Name = "eng.dave@example"
Priority = 14999.9999995
PriorityFactor = 29999.999999
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "sci.alice@example"
Priority = 500.0
PriorityFactor = 1000.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

