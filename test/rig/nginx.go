package rig

import "fmt"

// nginxMain stands in for a distribution's nginx.conf, and keeps every file in one directory.
const nginxMain = `daemon off;
pid nginx.pid;
events { worker_connections 1024; }
http {
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
%s
}
`

// Service is a program other than slidesolver that answers HTTP.
type Service struct {
	*Process
	Client
}

// Nginx balances over two addresses. Of the shipped configuration, only those change, and any pairs of old and new text.
func (r *Rig) Nginx(first, second string, pairs ...string) (Service, error) {
	addr, err := FreeAddr()
	if err != nil {
		return Service{}, err
	}
	site, err := r.Shipped("nginx/slidesolver.conf",
		append(pairs, "listen 80;", "listen "+addr+";", "replica-1:8080", first, "replica-2:8080", second)...)
	if err != nil {
		return Service{}, err
	}
	dir, config, err := r.writeConfig("nginx.conf", fmt.Sprintf(nginxMain, site))
	if err != nil {
		return Service{}, err
	}
	return r.startService(addr, "/healthz", "nginx", "-p", dir, "-c", config, "-e", "stderr")
}

func (r *Rig) startService(addr, readyPath, program string, args ...string) (Service, error) {
	process, err := r.Start(program, args...)
	if err != nil {
		return Service{}, err
	}
	service := Service{process, NewClient(addr)}
	return service, process.Await(func() error { return service.Probe(readyPath) })
}
