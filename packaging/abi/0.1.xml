<abi-corpus version='2.1' soname='libfire.so.0'>
  <elf-function-symbols>
    <elf-symbol name='fire_add' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='fire_close' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='fire_erase' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='fire_error_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='fire_error_get_kind' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='fire_error_get_message' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='fire_explain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='fire_fit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='fire_open' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='fire_options_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='fire_options_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='fire_options_set' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='fire_options_set_progress' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='fire_recommend' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='fire_result_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='fire_result_get_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='fire_result_get_json' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='fire_result_get_number' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='fire_result_get_text' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='fire_version' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='error.c' language='LANG_C11'>
    <type-decl name='char' size-in-bits='8' id='type-id-1'/>
    <enum-decl name='fire_error_kind' naming-typedef-id='type-id-2' id='type-id-3'>
      <underlying-type type-id='type-id-4'/>
      <enumerator name='FIRE_BAD_INPUT' value='1'/>
      <enumerator name='FIRE_NOT_FOUND' value='2'/>
      <enumerator name='FIRE_BUSY' value='3'/>
      <enumerator name='FIRE_CANCELLED' value='4'/>
      <enumerator name='FIRE_IO' value='5'/>
      <enumerator name='FIRE_NO_MEMORY' value='6'/>
      <enumerator name='FIRE_BACKEND' value='7'/>
    </enum-decl>
    <typedef-decl name='fire_error' type-id='type-id-5' id='type-id-6'/>
    <typedef-decl name='fire_error_kind' type-id='type-id-3' id='type-id-2'/>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='type-id-4'/>
    <qualified-type-def type-id='type-id-1' const='yes' id='type-id-7'/>
    <pointer-type-def type-id='type-id-7' size-in-bits='64' id='type-id-8'/>
    <qualified-type-def type-id='type-id-6' const='yes' id='type-id-9'/>
    <pointer-type-def type-id='type-id-9' size-in-bits='64' id='type-id-10'/>
    <pointer-type-def type-id='type-id-6' size-in-bits='64' id='type-id-11'/>
    <type-decl name='void' id='type-id-12'/>
    <class-decl name='fire_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-5'/>
    <function-decl name='fire_error_get_kind' mangled-name='fire_error_get_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='fire_error_get_kind'>
      <parameter type-id='type-id-10' name='error'/>
      <return type-id='type-id-2'/>
    </function-decl>
    <function-decl name='fire_error_get_message' mangled-name='fire_error_get_message' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='fire_error_get_message'>
      <parameter type-id='type-id-10' name='error'/>
      <return type-id='type-id-8'/>
    </function-decl>
    <function-decl name='fire_error_free' mangled-name='fire_error_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='fire_error_free'>
      <parameter type-id='type-id-11' name='error'/>
      <return type-id='type-id-12'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='options.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='type-id-13'/>
    <typedef-decl name='fire_options' type-id='type-id-14' id='type-id-15'/>
    <typedef-decl name='fire_progress_fn' type-id='type-id-16' id='type-id-17'/>
    <typedef-decl name='size_t' type-id='type-id-18' id='type-id-19'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='type-id-18'/>
    <pointer-type-def type-id='type-id-11' size-in-bits='64' id='type-id-20'/>
    <pointer-type-def type-id='type-id-15' size-in-bits='64' id='type-id-21'/>
    <pointer-type-def type-id='type-id-17' size-in-bits='64' id='type-id-22'/>
    <pointer-type-def type-id='type-id-12' size-in-bits='64' id='type-id-23'/>
    <class-decl name='fire_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-24'/>
    <class-decl name='fire_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-14'/>
    <function-decl name='fire_options_new' mangled-name='fire_options_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='fire_options_new'>
      <return type-id='type-id-21'/>
    </function-decl>
    <function-decl name='fire_options_free' mangled-name='fire_options_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='fire_options_free'>
      <parameter type-id='type-id-21' name='options'/>
      <return type-id='type-id-12'/>
    </function-decl>
    <function-decl name='fire_options_set' mangled-name='fire_options_set' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='fire_options_set'>
      <parameter type-id='type-id-21' name='options'/>
      <parameter type-id='type-id-8' name='name'/>
      <parameter type-id='type-id-8' name='value'/>
      <parameter type-id='type-id-20' name='err'/>
      <return type-id='type-id-13'/>
    </function-decl>
    <function-decl name='fire_options_set_progress' mangled-name='fire_options_set_progress' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='fire_options_set_progress'>
      <parameter type-id='type-id-21' name='options'/>
      <parameter type-id='type-id-22' name='progress'/>
      <parameter type-id='type-id-23' name='data'/>
      <return type-id='type-id-12'/>
    </function-decl>
    <function-type size-in-bits='64' id='type-id-16'>
      <parameter type-id='type-id-23'/>
      <parameter type-id='type-id-8'/>
      <parameter type-id='type-id-19'/>
      <parameter type-id='type-id-19'/>
      <parameter type-id='type-id-8'/>
      <return type-id='type-id-13'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='version.c' language='LANG_C11'>
    <function-decl name='fire_version' mangled-name='fire_version' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='fire_version'>
      <return type-id='type-id-8'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='api.c' language='LANG_C11'>
    <type-decl name='double' size-in-bits='64' id='type-id-25'/>
    <type-decl name='long int' size-in-bits='64' id='type-id-26'/>
    <class-decl name='fire_review' size-in-bits='384' is-struct='yes' naming-typedef-id='type-id-27' visibility='default' id='type-id-28'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='user' type-id='type-id-8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='item' type-id='type-id-8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='rating' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='text' type-id='type-id-8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='item_name' type-id='type-id-8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='time' type-id='type-id-29' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__int64_t' type-id='type-id-26' id='type-id-30'/>
    <typedef-decl name='fire_project' type-id='type-id-31' id='type-id-32'/>
    <typedef-decl name='fire_result' type-id='type-id-33' id='type-id-34'/>
    <typedef-decl name='fire_review' type-id='type-id-28' id='type-id-27'/>
    <typedef-decl name='int64_t' type-id='type-id-30' id='type-id-29'/>
    <qualified-type-def type-id='type-id-8' const='yes' id='type-id-35'/>
    <pointer-type-def type-id='type-id-35' size-in-bits='64' id='type-id-36'/>
    <qualified-type-def type-id='type-id-15' const='yes' id='type-id-37'/>
    <pointer-type-def type-id='type-id-37' size-in-bits='64' id='type-id-38'/>
    <qualified-type-def type-id='type-id-27' const='yes' id='type-id-39'/>
    <pointer-type-def type-id='type-id-39' size-in-bits='64' id='type-id-40'/>
    <pointer-type-def type-id='type-id-32' size-in-bits='64' id='type-id-41'/>
    <pointer-type-def type-id='type-id-34' size-in-bits='64' id='type-id-42'/>
    <class-decl name='fire_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-43'/>
    <class-decl name='fire_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-44'/>
    <class-decl name='fire_project' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-31'/>
    <class-decl name='fire_result' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-33'/>
    <function-decl name='fire_fit' mangled-name='fire_fit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='fire_fit'>
      <parameter type-id='type-id-8' name='path'/>
      <parameter type-id='type-id-36' name='files'/>
      <parameter type-id='type-id-38' name='options'/>
      <parameter type-id='type-id-20' name='err'/>
      <return type-id='type-id-42'/>
    </function-decl>
    <function-decl name='fire_explain' mangled-name='fire_explain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='fire_explain'>
      <parameter type-id='type-id-41' name='project'/>
      <parameter type-id='type-id-8' name='user'/>
      <parameter type-id='type-id-8' name='item'/>
      <parameter type-id='type-id-38' name='options'/>
      <parameter type-id='type-id-20' name='err'/>
      <return type-id='type-id-42'/>
    </function-decl>
    <function-decl name='fire_recommend' mangled-name='fire_recommend' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='fire_recommend'>
      <parameter type-id='type-id-41' name='project'/>
      <parameter type-id='type-id-8' name='user'/>
      <parameter type-id='type-id-36' name='items'/>
      <parameter type-id='type-id-38' name='options'/>
      <parameter type-id='type-id-20' name='err'/>
      <return type-id='type-id-42'/>
    </function-decl>
    <function-decl name='fire_add' mangled-name='fire_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='fire_add'>
      <parameter type-id='type-id-41' name='project'/>
      <parameter type-id='type-id-40' name='reviews'/>
      <parameter type-id='type-id-19' name='count'/>
      <parameter type-id='type-id-20' name='err'/>
      <return type-id='type-id-42'/>
    </function-decl>
    <function-decl name='fire_erase' mangled-name='fire_erase' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='fire_erase'>
      <parameter type-id='type-id-41' name='project'/>
      <parameter type-id='type-id-8' name='user'/>
      <parameter type-id='type-id-8' name='item'/>
      <parameter type-id='type-id-20' name='err'/>
      <return type-id='type-id-42'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='project.c' language='LANG_C11'>
    <class-decl name='fire_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-45'/>
    <class-decl name='fire_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-46'/>
    <function-decl name='fire_open' mangled-name='fire_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='fire_open'>
      <parameter type-id='type-id-8' name='path'/>
      <parameter type-id='type-id-38' name='options'/>
      <parameter type-id='type-id-20' name='err'/>
      <return type-id='type-id-41'/>
    </function-decl>
    <function-decl name='fire_close' mangled-name='fire_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='fire_close'>
      <parameter type-id='type-id-41' name='project'/>
      <return type-id='type-id-12'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='result.c' language='LANG_C11'>
    <qualified-type-def type-id='type-id-34' const='yes' id='type-id-47'/>
    <pointer-type-def type-id='type-id-47' size-in-bits='64' id='type-id-48'/>
    <function-decl name='fire_result_free' mangled-name='fire_result_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='fire_result_free'>
      <parameter type-id='type-id-42' name='result'/>
      <return type-id='type-id-12'/>
    </function-decl>
    <function-decl name='fire_result_get_json' mangled-name='fire_result_get_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='fire_result_get_json'>
      <parameter type-id='type-id-48' name='result'/>
      <return type-id='type-id-8'/>
    </function-decl>
    <function-decl name='fire_result_get_text' mangled-name='fire_result_get_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='fire_result_get_text'>
      <parameter type-id='type-id-48' name='result'/>
      <parameter type-id='type-id-8' name='pointer'/>
      <return type-id='type-id-8'/>
    </function-decl>
    <function-decl name='fire_result_get_number' mangled-name='fire_result_get_number' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='fire_result_get_number'>
      <parameter type-id='type-id-48' name='result'/>
      <parameter type-id='type-id-8' name='pointer'/>
      <return type-id='type-id-25'/>
    </function-decl>
    <function-decl name='fire_result_get_count' mangled-name='fire_result_get_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='fire_result_get_count'>
      <parameter type-id='type-id-48' name='result'/>
      <parameter type-id='type-id-8' name='pointer'/>
      <return type-id='type-id-19'/>
    </function-decl>
  </abi-instr>
</abi-corpus>
