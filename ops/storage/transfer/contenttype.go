package transfer

import (
	"path/filepath"
	"strings"
	"sync"
)

// contentType goes by the file's extension, passing over one that only says how it is compressed. It is "" when unknown.
// The table is fixed, so that a file gets the same type on every machine.
func contentType(path string) string {
	switch extension := strings.ToLower(filepath.Ext(path)); extension {
	case ".gz", ".bz2", ".xz", ".br":
		return contentType(path[:len(path)-len(extension)])
	default:
		return typesByExtension()[strings.TrimPrefix(extension, ".")]
	}
}

var typesByExtension = sync.OnceValue(func() map[string]string {
	types := map[string]string{}
	for line := range strings.Lines(knownTypes) {
		words := strings.Fields(line)
		for _, extension := range words[1:] {
			types[extension] = words[0]
		}
	}
	return types
})

const knownTypes = `application/atom+xml atom
application/dash+xml mpd
application/epub+zip epub
application/geo+json geojson
application/gzip tgz
application/java-archive jar
application/json json
application/ld+json jsonld
application/manifest+json webmanifest
application/msword doc
application/pdf pdf
application/pem-certificate-chain pem
application/postscript ps
application/rtf rtf
application/sql sql
application/vnd.android.package-archive apk
application/vnd.apple.mpegurl m3u8
application/vnd.debian.binary-package deb
application/vnd.ms-excel xls
application/vnd.ms-fontobject eot
application/vnd.ms-powerpoint ppt
application/vnd.oasis.opendocument.text odt
application/vnd.openxmlformats-officedocument.presentationml.presentation pptx
application/vnd.openxmlformats-officedocument.spreadsheetml.sheet xlsx
application/vnd.openxmlformats-officedocument.wordprocessingml.document docx
application/vnd.rar rar
application/wasm wasm
application/x-7z-compressed 7z
application/x-msdos-program bat
application/x-redhat-package-manager rpm
application/x-rss+xml rss
application/x-ruby rb
application/x-tar tar
application/x-x509-ca-cert crt
application/xhtml+xml xhtml
application/xml xml
application/xslt+xml xsl
application/zip zip
application/zstd zst
audio/aac aac
audio/flac flac
audio/mp4 m4a
audio/mpeg mp3
audio/ogg ogg
audio/x-wav wav
font/otf otf
font/ttf ttf
font/woff woff
font/woff2 woff2
image/avif avif
image/bmp bmp
image/gif gif
image/heic heic
image/jpeg jpeg jpg
image/png png
image/svg+xml svg
image/tiff tif tiff
image/vnd.microsoft.icon ico
image/webp webp
text/calendar ics
text/css css
text/csv csv
text/html htm html
text/javascript js mjs
text/markdown markdown md
text/plain srt text txt
text/prs.fallenstein.rst rst
text/tab-separated-values tsv
text/vnd.trolltech.linguist ts
text/vtt vtt
text/x-c++src cpp
text/x-chdr h
text/x-csrc c
text/x-java java
text/x-perl pl
text/x-python py
text/x-sh sh
text/x-tex tex
video/mp4 mp4
video/mpeg mpeg
video/ogg ogv
video/quicktime mov
video/webm webm
video/x-matroska mkv
video/x-msvideo avi
`
