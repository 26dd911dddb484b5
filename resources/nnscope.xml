<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-armnn-capture">
    <comment>Arm NN capture</comment>
    <icon name="nnscope"/>
    <magic priority="80">
      <match type="big32" offset="0" value="0">
        <match type="string" offset="8" value="4TIE"/>
        <match type="string" offset="8" value="EIT4"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
