package frontend

var StricterWithVersion = stricterWithVersion
