package main

func Example() {
	main()
	// Output:
	// race.conf
	//   cycle 1 starts [ap1#1.0 ap2#1.0 ap2#2.0 ap2#2.1 ap2#2.2]
	//   cycle 2 starts [ap1#2.0 ap1#2.1 ap1#2.2]
	//   HTCondor wastes 1 match. Job ap1#2.0 loses a race for the leftovers of slot1@node1 to the schedd ap2.
	//   cure: [CLAIM_PARTITIONABLE_LEFTOVERS = False]
	// cured.conf
	//   cycle 1 starts [ap1#1.0 ap2#1.0]
	//   cycle 2 starts [ap1#2.0 ap1#2.1 ap1#2.2 ap2#2.0 ap2#2.1 ap2#2.2]
}
