package main

func Example() {
	main()
	// Output:
	// job 1.0 asks for  2000 MB: gets Cpus=1 Memory=5371, leaves Cpus=23 Memory=123534
	// job 2.0 asks for  5371 MB: gets Cpus=1 Memory=5371, leaves Cpus=22 Memory=118163
	// job 3.0 asks for  8000 MB: gets Cpus=2 Memory=10742, leaves Cpus=20 Memory=107421
	// job 4.0 asks for 16000 MB: gets Cpus=6 Memory=16113, leaves Cpus=14 Memory=91308
	// job 5.0 asks for 64000 MB: gets Cpus=12 Memory=64452, leaves Cpus=2 Memory=26856
	// job 6.0 asks for 32000 MB: not enough Cpus: 6 needed, 2 free
	//
	// HTCondor with chunks.conf gives job 2.0 Cpus=2 Memory=10742
	// HTCondor with exact.conf gives job 2.0 Cpus=1 Memory=5371
}
