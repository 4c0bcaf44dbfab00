Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "alice@example"
Priority = 500.0
PriorityFactor = 1000.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = -1
Floor = 4
IsAccountingGroup = false
Name = "dave@example"
Priority = 34999.999986
PriorityFactor = 69999.99997200001
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = -1
Floor = 5
IsAccountingGroup = false
Name = "carol@example"
Priority = 4499.9999985
PriorityFactor = 8999.999997000001
ResourcesUsed = 2
WeightedResourcesUsed = 2.0

