package main

func Example() {
	main()
	// Output:
	// wait.conf starts 0 jobs
	// preempt.conf starts 6 jobs
	//   job 2.0 of alice takes slot1@node1 from [1.0]
	//   job 2.1 of alice takes slot2@node1 from [1.1]
	//   job 2.2 of alice takes slot3@node1 from [1.2]
	//   job 2.3 of alice takes slot4@node1 from [1.3]
	//   job 2.4 of alice takes slot5@node1 from [1.4]
	//   job 2.5 of alice takes slot6@node1 from [1.5]
}
