[ Name = "alice"; Priority = 500; PriorityFactor = 1000 ]
[ Name = "bob"; Priority = 1500; PriorityFactor = 3000 ]
