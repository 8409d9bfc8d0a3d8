//go:build e2e

package bindings

import "testing"

func TestPython(t *testing.T) {
	const activate = ". venv/bin/activate\n"
	p := newProject(t)
	// NumPy and pip come from the system's Python.
	p.shell("python3 -m venv --without-pip --system-site-packages venv\n" + activate + p.example("Python", "sh") + `
		cp ../slidesolver/bindings/python/tests/*.py .
		rm -r ../slidesolver`)
	server := p.askServer()
	p.write("cases.json", server.json)

	server.compare(t, p.shell(activate+"python answer_cases.py <cases.json"))
	server.compare(t, p.shell(activate+"python answer_cases.py http://"+server.Addr+" <cases.json"))
	p.shell(activate + "python manual.py '" + p.manual + "' http://" + server.Addr)
	p.write("example.py", p.readmeExample("python"))
	p.runExample(p.readmeExample("python"), activate+"python example.py")
	p.shell(activate + "python -W error::ResourceWarning -m unittest test_package")
}
