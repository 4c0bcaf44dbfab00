Ceiling = 3
Floor = 0
IsAccountingGroup = false
Name = "alice@example"
Priority = 500.0
PriorityFactor = 1000.0
ResourcesUsed = 1
WeightedResourcesUsed = 1.0

Ceiling = 6
Floor = 0
IsAccountingGroup = false
Name = "bob@example"
Priority = 1049.9999995
PriorityFactor = 2099.999999
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = 1
Floor = 0
IsAccountingGroup = false
Name = "dave@example"
Priority = 750.0
PriorityFactor = 1500.0
ResourcesUsed = 2
WeightedResourcesUsed = 2.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "carol@example"
Priority = 2249.999999
PriorityFactor = 4499.999998
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

