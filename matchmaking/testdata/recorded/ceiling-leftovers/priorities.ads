Ceiling = 4
Floor = 0
IsAccountingGroup = false
Name = "carol@example"
Priority = 2499.9999995
PriorityFactor = 4999.999999
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = 5
Floor = 0
IsAccountingGroup = false
Name = "bob@example"
Priority = 850.0
PriorityFactor = 1700.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = 2
Floor = 0
IsAccountingGroup = false
Name = "alice@example"
Priority = 500.0
PriorityFactor = 1000.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

