// Answers a list of HPKE requests on standard input with Go's crypto/hpke. Bytes are base64.
package main

import (
	"crypto/hpke"
	"encoding/json"
	"log"
	"os"
)

type request struct {
	KEM, KDF, AEAD          uint16
	IKM, Info, AAD, Message []byte
	Sealed, Enc             []byte
	Stream                  [][]byte
}

type reply struct {
	PublicKey, Opened, Sealed, Enc []byte
	StreamOpened, Stream           [][]byte
	RecipientExport, SenderExport  []byte
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func answer(in request) (out reply) {
	kdf, aead := must(hpke.NewKDF(in.KDF)), must(hpke.NewAEAD(in.AEAD))
	key := must(must(hpke.NewKEM(in.KEM)).DeriveKeyPair(in.IKM))
	out.PublicKey = key.PublicKey().Bytes()
	out.Opened = must(hpke.Open(key, kdf, aead, in.Info, in.Sealed))
	out.Sealed = must(hpke.Seal(key.PublicKey(), kdf, aead, in.Info, in.Message))

	recipient := must(hpke.NewRecipient(in.Enc, key, kdf, aead, in.Info))
	enc, sender, err := hpke.NewSender(key.PublicKey(), kdf, aead, in.Info)
	out.Enc = must(enc, err)
	for _, ciphertext := range in.Stream {
		out.StreamOpened = append(out.StreamOpened, must(recipient.Open(in.AAD, ciphertext)))
		out.Stream = append(out.Stream, must(sender.Seal(in.AAD, in.Message)))
	}
	out.RecipientExport = must(recipient.Export(string(in.AAD), 100))
	out.SenderExport = must(sender.Export(string(in.AAD), 100))
	return out
}

func main() {
	var requests []request
	if err := json.NewDecoder(os.Stdin).Decode(&requests); err != nil {
		log.Fatal(err)
	}
	var replies []reply
	for _, in := range requests {
		replies = append(replies, answer(in))
	}
	must(os.Stdout.Write(must(json.Marshal(replies))))
}
