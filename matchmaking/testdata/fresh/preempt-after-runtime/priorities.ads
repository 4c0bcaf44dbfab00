Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "bob@example"
Priority = 4499.9999985
PriorityFactor = 8999.999997000001
ResourcesUsed = 2
WeightedResourcesUsed = 2.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "nice-user.carol@example"
Priority = 5000000000.0
PriorityFactor = 10000000000.0
ResourcesUsed = 2
WeightedResourcesUsed = 2.0

