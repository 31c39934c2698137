create database shop;
create file format semicolons type = csv field_delimiter = ';' skip_header = 1;
create file format with_header type = csv field_delimiter = ';' parse_header = true;
create stage inbox;
put file:///tmp/semicolons.csv @inbox/2024/ auto_compress = false;
create stage lake url = 'file:///tmp/lake/';
