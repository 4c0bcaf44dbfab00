Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "alice@example"
Priority = 9999.999997000001
PriorityFactor = 19999.999994
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "bob@example"
Priority = 500.0
PriorityFactor = 1000.0
ResourcesUsed = 5
WeightedResourcesUsed = 5.0

