Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "c.ben@example"
Priority = 692.5
PriorityFactor = 1385.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "c.ann@example"
Priority = 540.0
PriorityFactor = 1080.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "b.cy@example"
Priority = 1011.0
PriorityFactor = 2022.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "dee@example"
Priority = 1128.4999995
PriorityFactor = 2256.999999
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

