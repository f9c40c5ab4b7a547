package main

import "fmt"

func main() {
	text := []byte("gopher")
	for i, c := range text {
		text[i] = 'a' + (c-'a'+13)%26
	}
	fmt.Println(string(text))
}
