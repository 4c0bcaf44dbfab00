package main

func Example() {
	main()
	// Output:
	// breadth.conf
	//   node1 runs [1.0 1.3]
	//   node2 runs [1.1 1.4]
	//   node3 runs [1.2 1.5]
	// depth.conf
	//   node1 runs [1.0 1.1 1.2 1.3]
	//   node2 runs [1.4 1.5]
	//   node3 runs []
}
