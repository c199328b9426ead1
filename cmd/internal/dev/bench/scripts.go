package main

// underBash times a script that eval sends to the machine's bash.
func underBash(twenty string) work {
	return work{name: "20 commands, -c under bash", line: "eval :\n" + twenty, via: script, gcopsOnly: true}
}

var longScripts = []work{
	{name: "50,000 assignments", line: "for ((i = 0; i < 50000; i++)); do x=$i; done", via: script, gcopsOnly: true},
	{name: "20,000 array appends", line: "for ((i = 0; i < 20000; i++)); do a+=($i); done", via: script, gcopsOnly: true},
}
