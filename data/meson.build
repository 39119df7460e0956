po_dir = meson.project_source_root() / 'po'

i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'applications',
)

# The metainfo takes only web addresses, which a packager supplies.
links = ''
if get_option('homepage') != ''
  links += '<url type="homepage">@0@</url>'.format(get_option('homepage'))
endif
if get_option('screenshots') != ''
  image = '<image>@0@/window.png</image>'.format(get_option('screenshots'))
  links += '<screenshots><screenshot type="default">@0@</screenshot></screenshots>'.format(image)
endif

i18n.merge_file(
  input: configure_file(
    input: app_id + '.metainfo.xml.in',
    output: app_id + '.metainfo.xml.in',
    configuration: {'LINKS': '-->' + links + '<!--'},
  ),
  output: app_id + '.metainfo.xml',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'metainfo',
)

install_data(app_id + '.gschema.xml', install_dir: schemadir)
install_data(app_id + '.mime.xml', rename: app_id + '.xml', install_dir: datadir / 'mime' / 'packages')
install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('icons' / app_id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')
