package main

func Example() {
	main()
	// Output:
	// starts in each cycle with leftovers:            [2 2 2 2]
	// starts in each cycle with a consumption policy: [8]
	// jobs [1.8 1.9] wait: concurrency limit license is reached: 1 needed, 0 left
}
