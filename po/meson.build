# scripts/update-translations keeps the template; Meson only compiles and installs the catalogues.
i18n.gettext(meson.project_name())
