Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "group_physics.theory.amy@example"
Priority = 1000.0
PriorityFactor = 2000.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

